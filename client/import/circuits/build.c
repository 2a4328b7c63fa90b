/* All use of BuDDy. It runs in a child process, whose end frees everything. */
#include "client/import/circuits/plan.h"
#include "client/import/isolate.h"
#include "common/base/limits.h"
#include "common/model/obdd.h"

#include <bdd.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>

enum {
    FIRST_NODES = 100000,      /* the caches go by the table, and parities thrash small ones */
    FEW_NODES = 5000,          /* quicker to set up; and sifting starts whenever the table fills */
    FEW_VARIABLES = 16,        /* so few seldom outgrow the small table */
    NODES_PER_CACHE_ENTRY = 4, /* the caches grow with the table */
    LEAST_FREE_PERCENT = 50,   /* grow early, as each collection clears the caches */
    STACK_BYTES = 64 << 20,    /* BuDDy recurses once a variable */
    LONG_CHAIN = 200,          /* gates in a row; fewer are quick in either direction */
    NODES_PER_LINK = 16,       /* made for each operand, going backwards; an adder makes under 8 */
    MOST_BUDDY_VARIABLES = (1 << 21) - 1,
};

#define ADVICE "try --order sift, or an order that keeps related variables together"

/* BuDDy negates by copying, so a negation is only noted until something needs it. */
typedef struct {
    BDD bdd;
    bool negated;
} function;

typedef struct {
    function value;
    int level;
    uint32_t place;
} operand;

typedef struct {
    const sb_build_plan *plan;
    function *values; /* of each gate */
    uint32_t *uses;   /* still to come */
    SB_VEC(operand) operands;
    int top; /* the level of the first input: gates may have variables above it */
} builder;

/* Left to itself, BuDDy would go on with the constant false. */
static void give_up(int cause) {
    raise(cause == BDD_NODENUM || cause == BDD_MEMORY ? SIGPROF : SIGABRT);
}

static void set_limits(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < STACK_BYTES) {
        stack.rlim_cur = SB_MIN(stack.rlim_max, STACK_BYTES);
        setrlimit(RLIMIT_STACK, &stack);
    }
    signal(SIGPROF, SIG_DFL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SB_MAX_BUILD_SECONDS}, NULL);
}

static void start_buddy(const sb_build_plan *plan, int top) {
    int nodes = plan->sift || plan->order.count <= FEW_VARIABLES ? FEW_NODES : FIRST_NODES;
    nodes += 4 * top; /* a variable has two nodes, and half the table should be free */
    bdd_init(nodes, nodes / NODES_PER_CACHE_ENTRY);
    bdd_error_hook(give_up);
    bdd_gbc_hook(NULL);
    bdd_setmaxnodenum(SB_MAX_BUILD_NODES);
    bdd_setmaxincrease(SB_MAX_BUILD_NODES);
    bdd_setminfreenodes(LEAST_FREE_PERCENT);
    bdd_setcacheratio(NODES_PER_CACHE_ENTRY);
    /* Its collector reads slots of a stack, allocated here, before they are written: zero them. */
    mallopt(M_PERTURB, 0xff);
    bdd_setvarnum(top + (int)plan->order.count);
    mallopt(M_PERTURB, 0);
    if (plan->sift) {
        bdd_varblockall();
        bdd_autoreorder(BDD_REORDER_SIFT);
    }
}

static bool is_constant(BDD bdd) {
    return bdd == bdd_false() || bdd == bdd_true();
}

static int level_of(BDD bdd) {
    return is_constant(bdd) ? bdd_varnum() : bdd_var2level(bdd_var(bdd));
}

/* Takes the reference, and gives one. */
static BDD spelt_out(function value) {
    BDD bdd = bdd_addref(value.negated ? bdd_not(value.bdd) : value.bdd);
    bdd_delref(value.bdd);
    return bdd;
}

/* A reference to the literal's function. A gate's own is dropped at its last use. */
static function use(builder *build, sb_literal literal) {
    function value = build->values[literal / 2];
    value.negated ^= literal % 2;
    if (--build->uses[literal / 2])
        bdd_addref(value.bdd);
    bool is_input = sb_netlist_gate(build->plan->netlist, literal)->kind == SB_GATE_INPUT;
    return is_input ? (function){spelt_out(value)} : value;
}

static function conjunction(function a, function b) {
    if (a.negated == b.negated)
        return (function){bdd_apply(a.bdd, b.bdd, a.negated ? bddop_or : bddop_and), a.negated};
    return (function){a.negated ? bdd_ite(a.bdd, bdd_false(), b.bdd)
                                : bdd_ite(b.bdd, bdd_false(), a.bdd)};
}

/* Takes both references, and gives one. */
static function combine(function a, function b, sb_gate_kind kind) {
    function result = kind == SB_GATE_AND
                          ? conjunction(a, b)
                          : (function){bdd_xor(a.bdd, b.bdd), a.negated != b.negated};
    bdd_addref(result.bdd);
    bdd_delref(a.bdd);
    bdd_delref(b.bdd);
    return result;
}

static function combine_in_pairs(operand *operands, size_t count, sb_gate_kind kind) {
    for (size_t step = 1; step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step)
            operands[i].value = combine(operands[i].value, operands[i + step].value, kind);
    return operands[0].value;
}

static int deepest_first(const void *left, const void *right) {
    const operand *a = left, *b = right;
    return a->level != b->level ? b->level - a->level : (int)a->place - (int)b->place;
}

/* Going up from the last variable makes a cube in linear time, and keeps the partial conjunctions
 * of clauses small. */
static function build_gate(builder *build, const sb_gate *gate) {
    sb_vec_resize(&build->operands, gate->count);
    operand *operands = build->operands.items;
    for (uint32_t i = 0; i < gate->count; i++) {
        function value = use(build, build->plan->netlist->operands.items[gate->first + i]);
        operands[i] = (operand){value, level_of(value.bdd), i};
    }
    qsort(operands, gate->count, sizeof *operands, deepest_first);
    function result = {gate->kind == SB_GATE_AND ? bdd_true() : bdd_false()};
    for (size_t first = 0, end = 0; first < gate->count; first = end) {
        while (end < gate->count && operands[end].level == operands[first].level)
            end++;
        function group = combine_in_pairs(operands + first, end - first, gate->kind);
        result = first ? combine(result, group, gate->kind) : group;
    }
    return result;
}

static builder start_builder(const sb_build_plan *plan, int top) {
    const sb_netlist *netlist = plan->netlist;
    builder build = {plan, sb_alloc(netlist->gates.count, sizeof(function)),
                     sb_build_plan_uses(plan), .top = top};
    start_buddy(plan, top);
    for (size_t level = 0; level < plan->order.count; level++) {
        sb_literal input = netlist->inputs.items[plan->order.items[level]].value;
        build.values[input / 2].bdd = bdd_addref(bdd_ithvar(top + (int)level));
    }
    return build;
}

static void free_builder(builder *build) {
    free(build->values);
    free(build->uses);
    sb_vec_free(&build->operands);
}

static void build_forwards(builder *build) {
    const sb_build_plan *plan = build->plan;
    for (size_t i = 0; i < plan->cone.count; i++) {
        const sb_gate *gate = &plan->netlist->gates.items[plan->cone.items[i]];
        if (gate->kind != SB_GATE_INPUT)
            build->values[plan->cone.items[i]] = build_gate(build, gate);
    }
}

/* The output's gates, each as soon as all its users have been listed, so that few are open at a
 * time. Empty unless they form a long chain, and the output is all that is to be built. */
static sb_ids list_backwards(const sb_build_plan *plan) {
    const sb_netlist *netlist = plan->netlist;
    sb_ids gates = {0};
    if (plan->sift || plan->output.care != SB_TRUE || plan->output.sound != SB_TRUE)
        return gates;
    uint32_t *uses = sb_build_plan_uses(plan);
    uses[SB_TRUE / 2] -= 2; /* as `care` and `sound` */
    sb_vec_push(&gates, plan->output.value / 2);
    size_t depth = 0;
    for (size_t i = 0, layer_end = 0; i < gates.count; i++) {
        if (i == layer_end) {
            layer_end = gates.count;
            depth++;
        }
        const sb_gate *gate = &netlist->gates.items[gates.items[i]];
        for (uint32_t j = gate->first; j < gate->first + gate->count; j++) {
            uint32_t id = netlist->operands.items[j] / 2;
            if (!--uses[id] && netlist->gates.items[id].kind != SB_GATE_INPUT)
                sb_vec_push(&gates, id);
        }
    }
    free(uses);
    if (depth < LONG_CHAIN || gates.count + plan->order.count > MOST_BUDDY_VARIABLES)
        sb_vec_free(&gates);
    return gates;
}

static long nodes_made(void) {
    bddStat counts;
    bdd_stats(&counts);
    return counts.produced;
}

/* Where each link of a chain brings a variable from further down, as an adder's carries do, going
 * forwards copies the whole OBDD at every link. So each gate gets a variable above the inputs, and
 * the topmost is replaced by its definition until only inputs are left. False if that is not
 * linear either. */
static bool build_backwards(builder *build, const sb_ids *gates) {
    const sb_netlist *netlist = build->plan->netlist;
    long most = nodes_made();
    for (int level = 0; level < build->top; level++) {
        build->values[gates->items[level]].bdd = bdd_ithvar(level);
        most += NODES_PER_LINK * (long)netlist->gates.items[gates->items[level]].count;
    }
    most = SB_MIN(most, SB_MAX_BUILD_NODES / 2);
    BDD root = bdd_ithvar(0);
    while (level_of(root) < build->top) {
        if (nodes_made() > most)
            return false;
        function gate = build_gate(build, &netlist->gates.items[gates->items[level_of(root)]]);
        BDD sides[] = {bdd_low(root), bdd_high(root)};
        BDD next = bdd_addref(bdd_ite(gate.bdd, sides[!gate.negated], sides[gate.negated]));
        bdd_delref(gate.bdd);
        bdd_delref(root);
        root = next;
    }
    build->values[gates->items[0]].bdd = root;
    build->values[SB_TRUE / 2].bdd = bdd_true();
    return true;
}

static builder build_cone(const sb_build_plan *plan) {
    sb_ids gates = list_backwards(plan);
    builder build = start_builder(plan, (int)gates.count);
    if (gates.count && !build_backwards(&build, &gates)) {
        free_builder(&build);
        bdd_done();
        build = start_builder(plan, 0);
    }
    if (!build.top)
        build_forwards(&build);
    sb_vec_free(&gates);
    return build;
}

/* BuDDy numbers its constants as we do. */
static sb_machine copy_out(BDD root, int top) {
    sb_machine obdd = sb_machine_new(SB_OBDD, (uint32_t)(bdd_varnum() - top));
    uint32_t *rows = sb_alloc((size_t)bdd_getallocnum(), sizeof *rows);
    rows[bdd_true()] = 1;
    SB_VEC(BDD) path = {0};
    if (!is_constant(root))
        sb_vec_push(&path, root);
    while (path.count) {
        BDD node = sb_vec_last(&path), low = bdd_low(node), high = bdd_high(node);
        if (!rows[low] && !is_constant(low))
            sb_vec_push(&path, low);
        else if (!rows[high] && !is_constant(high))
            sb_vec_push(&path, high);
        else
            rows[sb_vec_pop(&path)] =
                sb_obdd_add(&obdd, (uint32_t)(level_of(node) - top), rows[low], rows[high]);
    }
    obdd.start = rows[root];
    sb_vec_free(&path);
    free(rows);
    return obdd;
}

static void sign(const sb_build_plan *plan, const sb_ids *order, sb_model *model) {
    model->signature = (sb_signature){SB_OBDD, plan->names.count};
    for (size_t level = 0; plan->named && level < order->count; level++)
        sb_names_add(&model->signature.input_names, sb_names_at(&plan->names, order->items[level]));
}

static sb_status refuse_contradiction(const sb_build_plan *plan, BDD sound, sb_error *error) {
    char *row = sb_format("%0*d", (int)plan->order.count, 0);
    while (!is_constant(sound)) {
        bool high = bdd_low(sound) == bdd_true();
        row[plan->order.items[bdd_var(sound)]] = high ? '1' : '0';
        sound = high ? bdd_high(sound) : bdd_low(sound);
    }
    sb_error_set(error,
                 "it contradicts itself: the row `%.200s` is in both the ON-set and the OFF-set",
                 row);
    free(row);
    return SB_INVALID;
}

static sb_status hand_over(const sb_build_plan *plan, int top, BDD value, BDD care,
                           sb_source *loaded, sb_error *error) {
    unsigned size = (unsigned)SB_MAX(bdd_nodecount(value), bdd_nodecount(care)) + SB_SINKS;
    if (size > SB_MAX_STATES)
        return sb_fail(error, SB_LIMIT, "its OBDD has %u nodes, over the limit of %u; " ADVICE,
                       size, SB_MAX_STATES);
    loaded->model.machine = copy_out(value, top);
    sb_ids order = {0};
    for (int level = top; level < bdd_varnum(); level++)
        sb_vec_push(&order, plan->order.items[bdd_level2var(level) - top]);
    sign(plan, &order, &loaded->model);
    sb_vec_free(&order);
    loaded->has_care = care != bdd_true();
    if (loaded->has_care) {
        sb_machine raw = copy_out(care, top);
        loaded->care = sb_machine_minimal(&raw);
        sb_machine_free(&raw);
    }
    return SB_OK;
}

static sb_status run(void *job, sb_source *loaded, sb_error *error) {
    sb_build_plan *plan = job;
    set_limits();
    if (!plan->sift && sb_build_plan_search(plan, &loaded->model.machine)) {
        sign(plan, &plan->order, &loaded->model);
        return SB_OK;
    }
    if (!plan->sift) /* the order that sifting finds depends on each step */
        sb_build_plan_merge(plan);
    builder build = build_cone(plan);
    BDD value = spelt_out(use(&build, plan->output.value));
    BDD care = spelt_out(use(&build, plan->output.care));
    BDD sound = spelt_out(use(&build, plan->output.sound));
    if (plan->sift)
        bdd_reorder(BDD_REORDER_SIFT);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    free_builder(&build);
    if (sound != bdd_true())
        return refuse_contradiction(plan, sound, error);
    return hand_over(plan, build.top, value, care, loaded, error);
}

sb_status sb_build_plan_build(sb_build_plan *plan, sb_source *loaded, sb_error *error) {
    sb_status status = sb_isolate(run, plan, loaded, error);
    if (status != SB_INTERRUPTED)
        return status;
    return sb_fail(error, SB_LIMIT,
                   "building its OBDD passed the limit of %d nodes or %d seconds; %s",
                   SB_MAX_BUILD_NODES, SB_MAX_BUILD_SECONDS,
                   plan->sift ? "sifting found no order that fits" : ADVICE);
}
