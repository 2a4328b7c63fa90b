/* What binds an organiser (docs/reference/audits.md): the commitment, the chain of events that
 * starts at it, and the key that signs events and receipts.
 *
 * The digest of an event is the HMAC-SHA-256, keyed by the 32 bytes of the contest's secret, of the
 * event's JSON less its `signature`: with no spaces, keys in their stored order, and reals to 17
 * digits. Below, H(a, b) is the SHA-256 of the lower-case hexadecimal digits of a and then b, as
 * `printf %s A B | sha256sum` gives it.
 *
 *   key         the Ed25519 public key. Its private half stays in the data folder and its backups
 *   contents    the digest of the load event, which holds the contest file, its fixed models, the
 *               edition of the rules, the secret, the key and the time
 *   commitment  H(key, contents), the first link
 *   next link   H(the last link, the digest of the event), for each event that is not a team's own
 *
 * An event's `signature` is of the 32 bytes of its link. The organiser could sign a new history,
 * but any link of the old one gives that away, and every receipt holds one.
 *
 * A contest that was loaded before 0.3.0 has no key, chain or receipts. Its commitment is the
 * SHA-256 of its secret's digits. */
#pragma once

#include "common/base/json.h"
#include "common/contest/derive.h"
#include "common/contest/moment.h"

/* An Ed25519 key. It does not follow from the contest's secret: that is published at the close,
 * and anyone could then forge a receipt. */
typedef struct {
    sb_key public_key;
    uint8_t private_key[64];
} sb_signer;

sb_signer sb_signer_from(const sb_key *seed);
/* A string of hexadecimal digits. */
json_t *sb_sign(const sb_signer *signer, const void *message, size_t size);
/* `signature` may be anything, or NULL. */
bool sb_is_signed(const sb_key *public_key, const void *message, size_t size,
                  const json_t *signature);

typedef struct {
    sb_key digest; /* of an event and all before it */
    sb_moment time;
} sb_chain_link;

/* Zeroed is that of a contest loaded before 0.3.0, which is committed to its secret alone. */
typedef struct {
    sb_key key;                  /* the signer's public one */
    sb_key contents;             /* stands for the load event: the file, its models and the rules */
    SB_VEC(sb_chain_link) links; /* the first is the commitment */
} sb_chain;

/* Starts the chain, if the load event has a `key`. */
void sb_chain_start(sb_chain *chain, const sb_key *secret, const json_t *load);
/* Adds a later event to a chain that has started. Its `signature` is left out. */
void sb_chain_extend(sb_chain *chain, const sb_key *secret, const json_t *event);
void sb_chain_free(sb_chain *chain);

/* The place of a link, given in hexadecimal; SIZE_MAX if the chain has no such link. */
size_t sb_chain_find(const sb_chain *chain, const char *hex);

/* `key`, `contents` and the latest link, `chain`; an empty object if it has not started. */
json_t *sb_chain_describe(const sb_chain *chain);

/* SHA-256 of the key's and then the contents' hexadecimal digits. */
sb_key sb_commitment_to(const sb_key *key, const sb_key *contents);
sb_hex sb_commitment(const sb_chain *chain, const sb_key *secret);
