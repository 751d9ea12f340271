/* noughts for C and C++. Written by cbindgen from bindings/c/src; do not edit. */

#ifndef NOUGHTS_H
#define NOUGHTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * Success, from a function that has no move to return.
 */
#define NOUGHTS_OK 0

/**
 * There is no move, because the game is over.
 */
#define NOUGHTS_GAME_OVER -1

/**
 * A position, a rule or a name is bad. `noughts_last_error` says why.
 */
#define NOUGHTS_BAD_INPUT -2

/**
 * A pointer is NULL.
 */
#define NOUGHTS_NULL_POINTER -3

/**
 * The library has a fault.
 */
#define NOUGHTS_INTERNAL_ERROR -4

/**
 * Rules, a search budget and the tables solved so far. Threads may share one while none changes it.
 */
typedef struct NoughtsEngine NoughtsEngine;

/**
 * What a position is worth to the side to move.
 */
typedef struct NoughtsValue {
  /**
   * If false, `value` is only an estimate's score: higher is better.
   */
  bool proven;
  /**
   * 1 for a win, 0 for a draw and -1 for a loss.
   */
  int value;
  /**
   * Moves by both sides until the game is won; -1 for a draw, or if that is not proven.
   */
  int plies;
} NoughtsValue;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The best move on 3x3: a cell from 0 to 8, `NOUGHTS_GAME_OVER` or `NOUGHTS_BAD_INPUT`.
 * Bit i of a mask is cell i, row by row from the top left. Needs no set-up.
 * In an error message, X is the mover.
 */
int noughts_best_move(uint16_t mover, uint16_t opponent);

/**
 * Like `noughts_best_move`, for a 3x3 position in any written form, such as "XX./OO./...".
 *
 * # Safety
 * `position` is NULL or a string.
 */
int noughts_best_move_text(const char *position);

/**
 * Like `noughts_best_move`, for a player that is named "perfect", "hard", "medium", "easy",
 * "tricky", "depth:N", "random" or "blocker". Give each move its own `seed`.
 *
 * # Safety
 * `player` is NULL or a string.
 */
int noughts_player_move(uint16_t mover, uint16_t opponent, const char *player, uint64_t seed);

/**
 * The cause of this thread's latest error, in UTF-8. It is valid until the thread's next error.
 */
const char *noughts_last_error(void);

/**
 * An engine that takes its rules from each position. Free it with `noughts_engine_free`.
 */
struct NoughtsEngine *noughts_engine_new(void);

/**
 * Frees an engine. NULL is allowed.
 */
void noughts_engine_free(struct NoughtsEngine *engine);

/**
 * Sets the rules. A `width` and `height` of 0 mean each position's own shape, and a `k` of 0 the
 * shorter side, at most 5.
 */
int noughts_engine_set_rules(struct NoughtsEngine *engine,
                             size_t width,
                             size_t height,
                             size_t k,
                             bool misere);

/**
 * Says which numbers in a position stand for an empty cell, X and O.
 */
int noughts_engine_set_digits(struct NoughtsEngine *engine, int32_t empty, int32_t x, int32_t o);

/**
 * Limits the search of each position on boards over 16 cells. 0 means the default: 3 seconds
 * unless `nodes` is set, no node limit, and 64 MiB. A `depth` asks for a plain N-ply search instead.
 */
int noughts_engine_set_budget(struct NoughtsEngine *engine,
                              double seconds,
                              uint64_t nodes,
                              size_t memory_mib,
                              uint32_t depth);

/**
 * The best move as a cell index, or a negative code. Unless `value` is NULL or there is an error,
 * it gets the position's worth.
 *
 * # Safety
 * `position` is NULL or a string, and `value` is NULL or writable.
 */
int noughts_engine_best_move(const struct NoughtsEngine *engine,
                             const char *position,
                             struct NoughtsValue *value);

/**
 * A named player's move, as for `noughts_player_move`.
 *
 * # Safety
 * `position` and `player` are NULL or strings.
 */
int noughts_engine_player_move(const struct NoughtsEngine *engine,
                               const char *position,
                               const char *player,
                               uint64_t seed);

/**
 * Writes the JSON of `noughts analyze --json` as `snprintf` would: at most `capacity` bytes, the last
 * a NUL. Returns the whole text's length, or a negative code. Each empty cell takes about 100 bytes.
 *
 * # Safety
 * `position` is NULL or a string, and `json` is NULL or has room for `capacity` bytes.
 */
int noughts_engine_analyze(const struct NoughtsEngine *engine,
                           const char *position,
                           char *json,
                           size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NOUGHTS_H */
