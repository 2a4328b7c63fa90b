/* `sibyl play`: a person as the learner, one typed move at a time. */
#pragma once

#include "common/oracle/counter.h"

enum {
    /* Limit (commands): the rows of a hypothesis that is typed into `sibyl play`. */
    SB_MAX_TYPED_ROWS = 1000
};

typedef struct {
    sb_oracle *oracle;
    const sb_signature *signature;
    sb_error *error;
    sb_tally tally;
    sb_hypothesis guess;     /* a successor is SB_NONE until it is typed */
    sb_words words, answers; /* all that the teacher has told */
    sb_names told;           /* the same words, to find a repeated one */
    bool over;
} sb_game;

/* Given the line after the move's name, which it may change. */
typedef sb_status sb_play(sb_game *game, char *rest);

typedef struct {
    const char *name; /* NULL ends the list */
    const char *arguments, *help;
    unsigned kinds; /* SB_FOR bits */
    sb_play *play;
} sb_move;

extern const sb_move sb_moves[];

sb_play sb_play_set, sb_play_node, sb_play_accept, sb_play_reject, sb_play_output, sb_play_start,
    sb_play_load;

/* Borrows the teacher. The game must then stay where it is. */
void sb_game_begin(sb_game *game, sb_oracle *teacher);
void sb_game_free(sb_game *game);

/* Plays a line: a move, or else a word to ask. */
sb_status sb_game_play(sb_game *game, char *line);
