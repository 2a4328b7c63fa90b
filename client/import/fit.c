/* Widens a DFA's alphabet, or rebuilds an OBDD over other variables. */
#include "client/import/fit.h"

#include "client/import/circuits/circuits.h"

bool sb_variables_nest(const sb_signature *a, const sb_signature *b) {
    sb_names first = sb_variable_names(a), second = sb_variable_names(b);
    bool nested =
        !sb_names_first_missing(&second, &first) || !sb_names_first_missing(&first, &second);
    sb_names_free(&first);
    sb_names_free(&second);
    return nested;
}

static sb_status widen_dfa(sb_source *source, const sb_names *alphabet, sb_error *error) {
    sb_signature *signature = &source->model.signature;
    sb_machine *old = &source->model.machine;
    sb_names_add_all(&signature->input_names, alphabet);
    signature->inputs = signature->input_names.count;
    SB_TRY(sb_signature_check(signature, error));
    SB_TRY(sb_signature_check_size(signature, old->size, error));
    uint32_t added = signature->inputs - old->inputs, sink = old->size;
    sb_source_note(source, "it lacks %u symbol%s, such as `%s`, and so rejects any word with one",
                   added, sb_plural(added), sb_names_at(&signature->input_names, old->inputs));
    sb_machine wide = sb_machine_new(SB_DFA, signature->inputs);
    sb_machine_resize(&wide, old->size + 1);
    wide.start = old->start;
    for (size_t cell = 0; cell < wide.next.count; cell++)
        wide.next.items[cell] = sink;
    for (uint32_t state = 0; state < old->size; state++) {
        memcpy(sb_machine_next(&wide, state), sb_machine_next(old, state),
               old->inputs * sizeof(uint32_t));
        *sb_machine_labels(&wide, state) = *sb_machine_labels(old, state);
    }
    sb_machine_free(old);
    *old = wide;
    return SB_OK;
}

static bool same_order(const sb_names *a, const sb_names *b) {
    return a->bytes.count == b->bytes.count &&
           !memcmp(a->bytes.items, b->bytes.items, a->bytes.count);
}

/* `own` is the source's names, and `wanted` includes them. */
static sb_status fit(sb_source *source, const sb_names *own, const sb_names *wanted,
                     sb_error *error) {
    sb_kind kind = source->model.signature.kind;
    if (sb_kind_is_acceptor(kind) && wanted->count > own->count) {
        SB_TRY(widen_dfa(source, wanted, error));
    } else if (sb_kind_reads_assignments(kind) && !same_order(own, wanted)) {
        SB_TRY(sb_signature_check(&(sb_signature){SB_OBDD, wanted->count}, error));
        SB_TRY(sb_circuit_rebase(source, wanted, error));
        sb_source_note(source, "matched its %u variable%s by name, among %u", own->count,
                       sb_plural(own->count), wanted->count);
    } else {
        return SB_OK;
    }
    sb_model_normalise(&source->model);
    return SB_OK;
}

sb_status sb_source_fit(sb_source *source, const sb_signature *task, sb_error *error) {
    const sb_signature *signature = &source->model.signature;
    if (signature->kind != task->kind || !signature->input_names.count)
        return SB_OK;
    sb_names own = sb_names_copy(&signature->input_names), wanted = sb_variable_names(task);
    sb_status status =
        !sb_names_first_missing(&own, &wanted) ? fit(source, &own, &wanted, error) : SB_OK;
    sb_names_free(&own);
    sb_names_free(&wanted);
    return status;
}

sb_status sb_sources_unite(sb_source *a, sb_source *b, sb_error *error) {
    sb_names first = sb_variable_names(&a->model.signature);
    sb_names second = sb_variable_names(&b->model.signature);
    sb_names all = sb_names_copy(first.count < second.count ? &second : &first);
    sb_names_add_all(&all, &first);
    sb_names_add_all(&all, &second);
    sb_status status = fit(a, &first, &all, error);
    if (status == SB_OK)
        status = fit(b, &second, &all, error);
    sb_names_free(&first);
    sb_names_free(&second);
    sb_names_free(&all);
    return status;
}
