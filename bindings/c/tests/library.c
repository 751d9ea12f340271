/* The library as a C program uses it. This file compiles as C++ too. */
#include <string.h>

#include "check.h"
#include "noughts.h"

static void classic(void)
{
    CHECK(noughts_best_move(0003, 0030) == 2);
    CHECK(noughts_best_move(0030, 0007) == NOUGHTS_GAME_OVER);
    CHECK(noughts_best_move(0001, 0001) == NOUGHTS_BAD_INPUT);
    CHECK(noughts_best_move(0, 01000) == NOUGHTS_BAD_INPUT);
    CHECK(noughts_best_move_text("X X .\nO O .\n. . .") == 2);
    CHECK(noughts_best_move_text("XXX/OOO/...") == NOUGHTS_BAD_INPUT && strstr(noughts_last_error(), "both"));
    CHECK(noughts_best_move_text("\xff") == NOUGHTS_BAD_INPUT);
    CHECK(noughts_player_move(0, 0, "blocker", 0) == 4);
    CHECK(noughts_player_move(0003, 0030, "depth:1", 9) == 2);
    CHECK(noughts_player_move(0, 0, "nobody", 0) == NOUGHTS_BAD_INPUT && strstr(noughts_last_error(), "perfect"));
}

static void other_boards(NoughtsEngine *engine)
{
    NoughtsValue value;
    char json[8192], tiny[5];

    CHECK(noughts_engine_set_rules(engine, 4, 3, 5, false) == NOUGHTS_BAD_INPUT);
    CHECK(noughts_engine_set_rules(engine, 4, 3, 3, false) == NOUGHTS_OK);
    CHECK(noughts_engine_best_move(engine, "empty", &value) >= 0);
    CHECK(value.proven && value.value == 1 && value.plies == 7);
    CHECK(noughts_engine_set_digits(engine, 0, 1, -1) == NOUGHTS_OK);
    CHECK(noughts_engine_player_move(engine, "[1,1,0,0, -1,-1,0,0, 0,0,0,0]", "hard", 1) == 2);

    CHECK(noughts_engine_set_rules(engine, 8, 8, 0, false) == NOUGHTS_OK);
    CHECK(noughts_engine_set_budget(engine, -1, 0, 0, 0) == NOUGHTS_BAD_INPUT);
    CHECK(noughts_engine_set_budget(engine, 0, 2000, 1, 0) == NOUGHTS_OK);
    CHECK(noughts_engine_best_move(engine, "empty", &value) >= 0 && !value.proven && value.plies == -1);
    int length = noughts_engine_analyze(engine, "empty", json, sizeof json);
    CHECK(length == (int)strlen(json) && strstr(json, "\"estimate\""));
    CHECK(noughts_engine_analyze(engine, "empty", tiny, sizeof tiny) == length && !strcmp(tiny, "{\"po"));
    CHECK(noughts_engine_analyze(engine, "empty", NULL, 0) == length);
}

static void gomoku(NoughtsEngine *engine)
{
    NoughtsValue value;
    char board[257] = {0};
    static char json[32768];

    /* X has four of the bottom row's last five cells, and O has four at the top left. */
    memset(board, '.', 256);
    memcpy(board, "OOOO", 4);
    memcpy(board + 250, "OXXXX", 5);
    board[100] = 'X';
    CHECK(noughts_engine_set_rules(engine, 17, 16, 0, false) == NOUGHTS_BAD_INPUT && strstr(noughts_last_error(), "256"));
    CHECK(noughts_engine_set_rules(engine, 16, 16, 0, false) == NOUGHTS_OK);
    CHECK(noughts_engine_best_move(engine, board, &value) == 255);
    CHECK(value.proven && value.value == 1 && value.plies == 1);
    CHECK(noughts_engine_player_move(engine, board, "hard", 1) == 255);
    int length = noughts_engine_analyze(engine, board, json, sizeof json);
    CHECK(length == (int)strlen(json) && strstr(json, "\"p16\""));
}

static void null_pointers(NoughtsEngine *engine)
{
    CHECK(noughts_best_move_text(NULL) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_player_move(0, 0, NULL, 0) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_engine_set_rules(NULL, 3, 3, 3, false) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_engine_best_move(NULL, "empty", NULL) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_engine_best_move(engine, NULL, NULL) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_engine_player_move(engine, "empty", NULL, 0) == NOUGHTS_NULL_POINTER);
    CHECK(noughts_engine_analyze(engine, "empty", NULL, 1) == NOUGHTS_NULL_POINTER);
    noughts_engine_free(NULL);
}

int main(void)
{
    NoughtsEngine *engine = noughts_engine_new();
    classic();
    other_boards(engine);
    gomoku(engine);
    null_pointers(engine);
    noughts_engine_free(engine);
    puts("library: passed");
    return 0;
}
