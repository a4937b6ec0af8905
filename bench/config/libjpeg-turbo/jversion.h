/* Only messages use these.  */
#define JVERSION ""
#define JCOPYRIGHT_SHORT ""
