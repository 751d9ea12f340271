/* Prints the header's answer for every way to fill a board, a line for each mask of the mover's.
 * The same program runs on the host and, in simavr, on AVR chips. */
#include "noughts_table.h"

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/sleep.h>

#include "avr_mcu_section.h"

/* simavr prints what is written to this register, up to each carriage return.
 * Nothing refers to the note that tells it so, and so the link names it, which needs `extern` in C++. */
extern const struct avr_mmcu_addr_t _simavr_console_register;
AVR_MCU_SIMAVR_CONSOLE(&GPIOR0);

static void put(char letter) { GPIOR0 = letter == '\n' ? '\r' : letter; }

/* simavr exits when the chip sleeps with interrupts off. */
static void stop(void)
{
    cli();
    sleep_mode();
}
#else
#include <stdio.h>

static void put(char letter) { putchar(letter); }
static void stop(void) {}
#endif

static void answer(uint16_t mover, uint16_t opponent)
{
    put((char)('c' + noughts_table_best_move(mover, opponent)));
}

int main(void)
{
    const uint16_t masks = 1u << NOUGHTS_TABLE_CELLS;
    for (uint16_t mover = 0; mover < masks; mover++) {
        for (uint16_t opponent = 0; opponent < masks; opponent++) {
            if (!(mover & opponent))
                answer(mover, opponent);
        }
        answer(mover, mover);
        answer(mover, 0x8000);
        put('\n');
    }
    stop();
    return 0;
}
