/* An entry that lays its stone on any empty cell. Copy it to start your own, and give the file and
 * the function your team's name.
 *
 * pass[row][column] is empty, blue or green. Blue starts and joins left and right; green joins top
 * and bottom. Put the row in temp[0] and the column in temp[1]. */

#include <stdlib.h>

void wanderer(int pass[][14], int color, int temp[2])
{
    (void)color;
    do {
        temp[0] = rand() % 14;
        temp[1] = rand() % 14;
    } while (pass[temp[0]][temp[1]] != empty);
}
