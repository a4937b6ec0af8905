/* Only a full buffer needs the call, but GCC sets up a frame every time.  */
struct buffer { char *data; long used, size; };
void grow (struct buffer *);

void
put (struct buffer *b, char c)
{
  if (b->used == b->size)
    grow (b);
  b->data[b->used++] = c;
}
