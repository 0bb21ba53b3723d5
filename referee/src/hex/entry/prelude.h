/* What the contest's engine had in scope before it included an entry. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define empty 0
#define blue 1
#define green 2

/* Dev-C++'s console calls, left over from debugging. An entry has no console. */
#define getch() getchar()
#define getche() getchar()
#define clrscr() ((void)0)
#define Sleep(milliseconds) ((void)0)
