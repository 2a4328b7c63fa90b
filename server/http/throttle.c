/* A leaky bucket for each hashed address. */
#include "server/http/throttle.h"

#include "common/base/hash.h"
#include "common/base/memory.h"
#include "common/base/random.h"

#include <netinet/in.h>

void sb_throttle_init(sb_throttle *throttle, double burst, double interval) {
    *throttle = (sb_throttle){burst, interval, sb_random_fresh()};
}

/* One IPv6 host usually holds a whole /64. */
static size_t slot_of(const sb_throttle *throttle, const struct sockaddr *address) {
    const void *bytes = &((const struct sockaddr_in *)address)->sin_addr;
    size_t size = sizeof(struct in_addr);
    if (address->sa_family == AF_INET6) {
        const struct in6_addr *wide = &((const struct sockaddr_in6 *)address)->sin6_addr;
        bytes = wide;
        size = IN6_IS_ADDR_V4MAPPED(wide) ? sizeof *wide : sizeof *wide / 2;
    }
    return XXH3_64bits_withSeed(bytes, size, throttle->salt) % SB_THROTTLE_SLOTS;
}

double sb_throttle_wait(const sb_throttle *throttle, const struct sockaddr *address, double now) {
    double owed = throttle->clear_at[slot_of(throttle, address)] - now;
    return SB_MAX(0, owed - (throttle->burst - 1) * throttle->interval);
}

void sb_throttle_miss(sb_throttle *throttle, const struct sockaddr *address, double now) {
    double *clear_at = &throttle->clear_at[slot_of(throttle, address)];
    *clear_at = SB_MAX(*clear_at, now) + throttle->interval;
}
