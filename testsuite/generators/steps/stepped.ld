/* Gives the functions named stepped_* pages of their own, along with their cold parts.  */
SECTIONS
{
  .stepped ALIGN (4096) :
  {
    stepped_start = .;
    *(.text.*stepped_*)
    . += 16;
    . = ALIGN (4096);
    stepped_end = .;
  }
}
INSERT AFTER .text;
