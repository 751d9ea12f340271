/* The link fails if the program outgrows 16 KiB of flash. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 16K
  RAM : ORIGIN = 0x20000000, LENGTH = 2K
}
