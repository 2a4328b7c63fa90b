/* From clauses to an OBDD by search, after Huang and Darwiche, "Using DPLL for efficient OBDD
 * construction" (2004): branch on the variables in order, propagate unit clauses, and reuse the
 * result for a residual formula met before. Unlike conjoining the clauses, it makes no node that
 * the result lacks, so it wins where solutions are few. */
#include "client/import/circuits/plan.h"
#include "common/base/hash.h"
#include "common/base/limits.h"
#include "common/model/obdd.h"

/* A step is one clause touched. The search gives way to BuDDy after about half a second. */
enum {
    STEPS_PER_NODE = 20,
    MOST_STEPS = 100000000
};

/* Here a literal is twice its variable's level, plus one if it is negated. */

/* The XOR of a random key for each satisfied clause and each literal set at or below the current
 * level. Those fix the residual formula, and 128 bits put a collision out of reach. */
typedef struct {
    uint64_t key, check;
} fingerprint;

typedef struct {
    uint32_t first, end; /* in `literals` */
    uint32_t true_count, open_count;
    fingerprint print;
} clause;

typedef struct {
    size_t trail_size; /* on arrival */
    fingerprint print;
    uint32_t tried; /* branches */
    uint32_t child[2];
} frame;

typedef struct {
    uint64_t check;
    uint32_t node;
} memo;

typedef struct {
    sb_ids literals;
    SB_VEC(clause) clauses;
    sb_ids *clauses_with; /* by literal */
    bool *is_true;        /* by literal */
    sb_ids trail, implied;
    fingerprint print;
    uint64_t steps;

    SB_VEC(frame) path; /* a frame a level */
    sb_map seen;
    SB_VEC(memo) memos;
    sb_machine obdd;
    sb_unique_table unique;
} search;

static fingerprint print_of(uint32_t kind, uint32_t id) {
    uint64_t pair = sb_pair(kind, id);
    XXH128_hash_t hash = XXH3_128bits(&pair, sizeof pair);
    return (fingerprint){hash.low64, hash.high64};
}

enum {
    OF_CLAUSE,
    OF_LITERAL,
    OF_LEVEL
};

static void toggle(fingerprint *print, fingerprint part) {
    print->key ^= part.key;
    print->check ^= part.check;
}

/* False if the clause can no longer be true. */
static bool examine(search *find, const clause *left) {
    if (left->true_count || left->open_count > 1)
        return true;
    for (uint32_t i = left->first; i < left->end; i++)
        if (!find->is_true[sb_not(find->literals.items[i])])
            sb_vec_push(&find->implied, find->literals.items[i]);
    return left->open_count > 0;
}

static bool set(search *find, uint32_t literal) {
    const sb_ids *helped = &find->clauses_with[literal],
                 *hurt = &find->clauses_with[sb_not(literal)];
    find->is_true[literal] = true;
    sb_vec_push(&find->trail, literal);
    toggle(&find->print, print_of(OF_LITERAL, literal));
    find->steps += helped->count + hurt->count;
    for (size_t i = 0; i < helped->count; i++)
        if (!find->clauses.items[helped->items[i]].true_count++)
            toggle(&find->print, find->clauses.items[helped->items[i]].print);
    bool consistent = true;
    for (size_t i = 0; i < hurt->count; i++) {
        clause *left = &find->clauses.items[hurt->items[i]];
        left->open_count--;
        consistent = consistent && examine(find, left);
    }
    return consistent;
}

/* Sets what is implied; false on a conflict. */
static bool propagate(search *find) {
    bool consistent = true;
    for (size_t i = 0; i < find->implied.count && consistent; i++) {
        uint32_t literal = find->implied.items[i];
        consistent =
            !find->is_true[sb_not(literal)] && (find->is_true[literal] || set(find, literal));
    }
    find->implied.count = 0;
    return consistent;
}

static void go_back(search *find, const frame *to) {
    while (find->trail.count > to->trail_size) {
        uint32_t literal = sb_vec_pop(&find->trail);
        const sb_ids *helped = &find->clauses_with[literal],
                     *hurt = &find->clauses_with[sb_not(literal)];
        find->is_true[literal] = false;
        for (size_t i = 0; i < helped->count; i++)
            find->clauses.items[helped->items[i]].true_count--;
        for (size_t i = 0; i < hurt->count; i++)
            find->clauses.items[hurt->items[i]].open_count++;
    }
    find->print = to->print;
}

static bool is_open(const search *find, size_t level) {
    return !find->is_true[2 * level] && !find->is_true[2 * level + 1];
}

static fingerprint residual(const search *find, size_t level) {
    fingerprint print = print_of(OF_LEVEL, (uint32_t)level);
    toggle(&print, find->print);
    return print;
}

/* The node for the level below the path, if it is known; otherwise the path grows. */
static uint32_t descend(search *find) {
    size_t level = find->path.count;
    if (level == find->obdd.inputs)
        return 1;
    find->steps += STEPS_PER_NODE;
    if (is_open(find, level)) {
        fingerprint print = residual(find, level);
        uint32_t id = sb_map_get(&find->seen, print.key);
        if (id != SB_NONE && find->memos.items[id].check == print.check)
            return find->memos.items[id].node;
    }
    sb_vec_push(&find->path, (frame){find->trail.count, find->print});
    return SB_NONE;
}

static uint32_t ascend(search *find) {
    frame done = sb_vec_pop(&find->path);
    size_t level = find->path.count;
    uint32_t node =
        sb_obdd_make(&find->obdd, &find->unique, (uint32_t)level, done.child[0], done.child[1]);
    if (is_open(find, level)) {
        fingerprint print = residual(find, level);
        *sb_map_at(&find->seen, print.key) = (uint32_t)find->memos.count;
        sb_vec_push(&find->memos, (memo){print.check, node});
    }
    return node;
}

static uint32_t branch(search *find, uint32_t value) {
    uint32_t literal = 2 * (uint32_t)(find->path.count - 1) + !value;
    sb_vec_push(&find->implied, literal);
    if (!propagate(find))
        return 0;
    toggle(&find->print, print_of(OF_LITERAL, literal));
    return descend(find);
}

/* The root, or SB_NONE if the search grew too long. */
static uint32_t explore(search *find) {
    bool consistent = true;
    for (size_t i = 0; i < find->clauses.count; i++)
        consistent &= examine(find, &find->clauses.items[i]);
    uint32_t node = consistent && propagate(find) ? descend(find) : 0;
    while (find->path.count) {
        if (find->steps > MOST_STEPS || find->obdd.size > SB_MAX_STATES)
            return SB_NONE;
        frame *top = &sb_vec_last(&find->path);
        if (top->tried)
            top->child[top->tried - 1] = node;
        go_back(find, top);
        node = top->tried == 2 ? ascend(find) : branch(find, top->tried++);
    }
    return node;
}

/* A clause is the negated AND of its negated literals. False for any other operand. */
static bool add_clause(search *find, const sb_netlist *netlist, sb_literal operand,
                       const sb_map *levels) {
    const sb_gate *gate = sb_netlist_gate(netlist, operand);
    if (operand % 2 == 0 || gate->kind != SB_GATE_AND)
        return false;
    uint32_t id = (uint32_t)find->clauses.count, first = (uint32_t)find->literals.count;
    for (uint32_t i = gate->first; i < gate->first + gate->count; i++) {
        sb_literal negated = netlist->operands.items[i];
        uint32_t level = sb_map_get(levels, negated / 2);
        if (level == SB_NONE)
            return false;
        sb_vec_push(&find->literals, 2 * level + sb_not(negated) % 2);
        sb_vec_push(&find->clauses_with[sb_vec_last(&find->literals)], id);
    }
    sb_vec_push(&find->clauses,
                (clause){first, first + gate->count, 0, gate->count, print_of(OF_CLAUSE, id)});
    return true;
}

static bool add_clauses(search *find, const sb_build_plan *plan) {
    const sb_netlist *netlist = plan->netlist;
    const sb_gate *gate = sb_netlist_gate(netlist, plan->output.value);
    bool clausal = plan->output.value % 2 == 0 && gate->kind == SB_GATE_AND &&
                   plan->output.care == SB_TRUE && gate->count > 1;
    sb_map levels = {0};
    for (uint32_t level = 0; clausal && level < plan->order.count; level++)
        *sb_map_at(&levels, netlist->inputs.items[plan->order.items[level]].value / 2) = level;
    for (uint32_t i = 0; clausal && i < gate->count; i++)
        clausal = add_clause(find, netlist, netlist->operands.items[gate->first + i], &levels);
    sb_map_free(&levels);
    return clausal;
}

static void free_search(search *find, size_t literals) {
    for (size_t literal = 0; literal < literals; literal++)
        sb_vec_free(&find->clauses_with[literal]);
    free(find->clauses_with);
    free(find->is_true);
    sb_vec_free(&find->literals);
    sb_vec_free(&find->clauses);
    sb_vec_free(&find->trail);
    sb_vec_free(&find->implied);
    sb_vec_free(&find->path);
    sb_vec_free(&find->memos);
    sb_map_free(&find->seen);
    sb_map_free(&find->unique);
}

bool sb_build_plan_search(const sb_build_plan *plan, sb_machine *obdd) {
    size_t literals = 2 * plan->order.count;
    search find = {.clauses_with = sb_alloc(literals, sizeof(sb_ids)),
                   .is_true = sb_alloc(literals, sizeof(bool)),
                   .obdd = sb_machine_new(SB_OBDD, (uint32_t)plan->order.count)};
    uint32_t root = add_clauses(&find, plan) ? explore(&find) : SB_NONE;
    free_search(&find, literals);
    find.obdd.start = root;
    if (root == SB_NONE)
        sb_machine_free(&find.obdd);
    else
        *obdd = find.obdd;
    return root != SB_NONE;
}
