/* The subset construction. A set keeps only the states that accept or read a symbol. Its hash is a
 * sum and its members are marked, so that no set is ever sorted. */
#include "client/import/automata/diagram.h"
#include "common/base/hash.h"
#include "common/base/limits.h"

enum {
    STEPS_PER_ARC = 4 /* allowed on top of the limit, so that a large DFA passes */
};

/* The arcs of one kind, by the state that they leave. */
typedef struct {
    uint32_t *starts;
    struct move {
        uint32_t symbol, to;
    } * moves;
} move_index;

typedef struct {
    const sb_diagram *diagram;
    move_index empty, reading;
    sb_ids *targets; /* of the set being expanded, by symbol */
    uint32_t *marks, mark;
    uint64_t steps;
    sb_ids members, ends; /* the sets, end to end */
    sb_map by_hash;
    sb_machine *dfa;
    sb_subset_findings *findings;
} construction;

static move_index index_moves(const sb_diagram *diagram, bool empty) {
    size_t states = diagram->accepting.count;
    const sb_arc *arcs = diagram->arcs.items;
    move_index index = {sb_alloc(states + 1, sizeof(uint32_t))};
    for (size_t i = 0; i < diagram->arcs.count; i++)
        index.starts[arcs[i].from] += (arcs[i].symbol == SB_NONE) == empty;
    for (size_t state = 0; state < states; state++)
        index.starts[state + 1] += index.starts[state];
    index.moves = sb_alloc(index.starts[states], sizeof *index.moves);
    for (size_t i = 0; i < diagram->arcs.count; i++)
        if ((arcs[i].symbol == SB_NONE) == empty)
            index.moves[--index.starts[arcs[i].from]] = (struct move){arcs[i].symbol, arcs[i].to};
    return index;
}

/* Empties `seeds`, marks their closure and appends it to the members. Gives its hash. */
static uint64_t close_over(construction *build, sb_ids *seeds) {
    uint64_t hash = 0;
    size_t visited = 0;
    build->mark++;
    while (seeds->count) {
        uint32_t state = sb_vec_pop(seeds);
        build->steps++;
        if (build->marks[state] == build->mark)
            continue;
        build->findings->reached +=
            !build->marks[state] && state < build->diagram->state_names.count;
        build->marks[state] = build->mark;
        visited++;
        for (uint32_t i = build->empty.starts[state]; i < build->empty.starts[state + 1]; i++)
            sb_vec_push(seeds, build->empty.moves[i].to);
        if (build->diagram->accepting.items[state] ||
            build->reading.starts[state] < build->reading.starts[state + 1]) {
            sb_vec_push(&build->members, state);
            hash += XXH3_64bits(&state, sizeof state);
        }
    }
    build->findings->branched |= visited > 1;
    build->findings->has_sink |= visited == 0;
    return hash;
}

static bool is_newest_set(const construction *build, uint32_t set) {
    uint32_t at = build->ends.items[set], end = build->ends.items[set + 1];
    if (end - at != build->members.count - sb_vec_last(&build->ends))
        return false;
    while (at < end && build->marks[build->members.items[at]] == build->mark)
        at++;
    return at == end;
}

/* The DFA's state for the closure of `seeds`, added if it is new. */
static uint32_t state_for(construction *build, sb_ids *seeds) {
    uint64_t key = close_over(build, seeds);
    uint32_t first = sb_vec_last(&build->ends), *set;
    build->steps++;
    while (*(set = sb_map_at(&build->by_hash, key++)) != SB_NONE) {
        if (is_newest_set(build, *set)) {
            build->members.count = first;
            return *set;
        }
    }
    *set = sb_machine_add(build->dfa);
    for (size_t at = first; at < build->members.count; at++)
        *sb_machine_labels(build->dfa, *set) |=
            build->diagram->accepting.items[build->members.items[at]];
    sb_vec_push(&build->ends, (uint32_t)build->members.count);
    return *set;
}

static sb_status check_limits(const construction *build, sb_error *error) {
    const sb_machine *dfa = build->dfa;
    uint32_t most = SB_MIN(SB_MAX_STATES, SB_MAX_TRANSITIONS / dfa->inputs);
    if (dfa->size > most)
        sb_error_set(error, "%u states", most);
    else if (build->members.count > SB_MAX_SUBSET_MEMBERS)
        sb_error_set(error, "%u members in its sets", SB_MAX_SUBSET_MEMBERS);
    else if (build->steps > SB_MAX_SUBSET_STEPS + STEPS_PER_ARC * build->diagram->arcs.count)
        sb_error_set(error, "%u steps", SB_MAX_SUBSET_STEPS);
    else
        return SB_OK;
    return sb_fail(error, SB_LIMIT,
                   "making it deterministic passed the limit of %s; a DFA can double with each "
                   "symbol that it must remember, so try smaller counts or a shorter pattern",
                   error->message);
}

static sb_status expand(construction *build, uint32_t set, sb_error *error) {
    for (uint32_t at = build->ends.items[set]; at < build->ends.items[set + 1]; at++) {
        const uint32_t *range = &build->reading.starts[build->members.items[at]];
        for (uint32_t i = range[0]; i < range[1]; i++)
            sb_vec_push(&build->targets[build->reading.moves[i].symbol],
                        build->reading.moves[i].to);
    }
    for (uint32_t symbol = 0; symbol < build->dfa->inputs; symbol++) {
        uint32_t next = state_for(build, &build->targets[symbol]);
        sb_machine_next(build->dfa, set)[symbol] = next;
        SB_TRY(check_limits(build, error));
    }
    return SB_OK;
}

static void free_construction(construction *build) {
    for (uint32_t symbol = 0; symbol < build->dfa->inputs; symbol++)
        sb_vec_free(&build->targets[symbol]);
    free(build->targets);
    free(build->empty.starts);
    free(build->empty.moves);
    free(build->reading.starts);
    free(build->reading.moves);
    free(build->marks);
    sb_vec_free(&build->members);
    sb_vec_free(&build->ends);
    sb_map_free(&build->by_hash);
}

sb_status sb_diagram_determinise(const sb_diagram *diagram, sb_machine *dfa,
                                 sb_subset_findings *findings, sb_error *error) {
    *dfa = sb_machine_new(SB_DFA, diagram->inputs.count);
    construction build = {diagram,
                          index_moves(diagram, true),
                          index_moves(diagram, false),
                          sb_alloc(dfa->inputs, sizeof(sb_ids)),
                          sb_alloc(diagram->accepting.count, sizeof(uint32_t)),
                          .dfa = dfa,
                          .findings = findings};
    sb_vec_push(&build.ends, 0);
    sb_vec_append(&build.targets[0], diagram->starts.items, diagram->starts.count);
    dfa->start = state_for(&build, &build.targets[0]);
    sb_status status = SB_OK;
    for (uint32_t set = 0; set < dfa->size && status == SB_OK; set++)
        status = expand(&build, set, error);
    free_construction(&build);
    return status;
}
