/* The size of a PLA output as it is, after BuDDy's restrict (bdd_simplify), and after minimize.
 * Usage: restrict FILE OUTPUT. Prints nothing for an output with no don't-cares. */
#include "client/import/source.h"
#include "common/learn/own/minimize/minimize.h"
#include "common/model/obdd.h"

#include <bdd.h>
#include <stdio.h>

/* Of a reduced OBDD, whose nodes come after their children. */
static BDD in_buddy(const sb_machine *obdd) {
    BDD *nodes = sb_alloc(obdd->size, sizeof *nodes);
    nodes[0] = bdd_false();
    nodes[1] = bdd_true();
    for (uint32_t node = SB_SINKS; node < obdd->size; node++) {
        const uint32_t *children = sb_machine_next(obdd, node);
        nodes[node] = bdd_addref(bdd_ite(bdd_ithvar((int)sb_obdd_variable(obdd, node)),
                                         nodes[children[1]], nodes[children[0]]));
    }
    BDD root = nodes[obdd->start];
    free(nodes);
    return root;
}

static int restricted_size(const sb_machine *function, const sb_machine *care) {
    bdd_init(1 << 16, 1 << 12);
    bdd_gbc_hook(NULL);
    bdd_setvarnum((int)function->inputs);
    int inner = bdd_nodecount(bdd_simplify(in_buddy(function), in_buddy(care)));
    bdd_done();
    return inner ? inner + SB_SINKS : 1;
}

int main(int count, char **arguments) {
    sb_error error = {"usage: restrict FILE OUTPUT"};
    sb_source source;
    if (count != 3 || sb_source_load(arguments[1], &(sb_source_options){.output = arguments[2]},
                                     &source, &error) != SB_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const sb_machine *function = &source.model.machine;
    if (source.has_care) {
        sb_machine small =
            sb_obdd_minimize(function, &source.care, SB_MINIMIZE_EFFORT, 1, &(bool){false});
        printf("%u %d %u\n", sb_machine_count(function), restricted_size(function, &source.care),
               sb_machine_count(&small));
        sb_machine_free(&small);
    }
    sb_source_free(&source);
    return 0;
}
