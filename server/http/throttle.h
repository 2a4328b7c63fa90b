/* Slows the guessing of short secrets from each address, in fixed memory. */
#pragma once

#include <stdint.h>
#include <sys/socket.h>

enum {
    SB_THROTTLE_SLOTS = 4096 /* so that a few guessers seldom share one with a team */
};

/* An address has `burst` misses, and gets one back every `interval` seconds. */
typedef struct {
    double burst, interval;
    uint64_t salt;                      /* random, so that nobody can pick whose slot to share */
    double clear_at[SB_THROTTLE_SLOTS]; /* when all of a slot's misses are forgiven */
} sb_throttle;

void sb_throttle_init(sb_throttle *throttle, double burst, double interval);

/* The seconds until the address may guess again; 0 if it may now. Meanwhile a right guess must be
 * refused as a wrong one is, or the refusals would tell them apart. */
double sb_throttle_wait(const sb_throttle *throttle, const struct sockaddr *address, double now);

void sb_throttle_miss(sb_throttle *throttle, const struct sockaddr *address, double now);
