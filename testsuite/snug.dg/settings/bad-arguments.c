#if !__has_attribute (snug) || !__has_attribute (__snug__) || !__has_c_attribute (gnu::snug)
#error "the attribute is unknown"
#endif

__attribute__ ((snug ("off"), __snug__ ("effort=max", "skip=arms,merge"))) void fine (void);

__attribute__ ((snug ("of"))) void a (void); /* { dg-error "did you mean 'off'" } */
__attribute__ ((snug ("effort=mux"))) void b (void); /* { dg-error "did you mean 'max'" } */
__attribute__ ((snug ("effort"))) void c (void); /* { dg-error "missing value" } */
__attribute__ ((snug (""))) void d (void); /* { dg-error "unknown option" } */
__attribute__ ((snug (1))) void e (void); /* { dg-error "takes plain strings" } */
__attribute__ ((snug ("off\0on"))) void f (void); /* { dg-error "takes plain strings" } */
__attribute__ ((snug ("max-changes=1"))) void g (void); /* { dg-error "cannot be set for one" } */
__attribute__ ((snug ("off"))) int h; /* { dg-warning "only applies to functions" } */
