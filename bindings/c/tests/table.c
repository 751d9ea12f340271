/* The header that `noughts table --format c` writes, against the library, on every pair of masks. */
#include "check.h"
#include "noughts.h"
#include "noughts_table.h"

int main(void)
{
    int positions = 0;
    for (uint16_t mover = 0; mover < 1024; mover++) {
        for (uint16_t opponent = 0; opponent < 1024; opponent++) {
            int expected = noughts_best_move(mover, opponent);
            int found = noughts_table_best_move(mover, opponent);
            CHECK(found == (expected == NOUGHTS_BAD_INPUT   ? NOUGHTS_TABLE_ILLEGAL
                            : expected == NOUGHTS_GAME_OVER ? NOUGHTS_TABLE_GAME_OVER
                                                            : expected));
            positions += found != NOUGHTS_TABLE_ILLEGAL;
        }
    }
    CHECK(positions == 5478);
    puts("table: passed");
    return 0;
}
