client_sources += files(
  'catalogue.c', 'export.c', 'fit.c', 'foreign.c', 'format.c', 'isolate.c', 'reader.c', 'source.c',
  'automata/diagram.c', 'automata/dot.c', 'automata/dot_graph.c', 'automata/dot_kind.c',
  'automata/dot_labels.c', 'automata/dot_obdd.c', 'automata/dot_pairs.c',
  'automata/dot_start.c', 'automata/dot_states.c', 'automata/dot_symbols.c', 'automata/jflap.c',
  'automata/jflap_write.c', 'automata/label.c', 'automata/regex.c', 'automata/subsets.c',
  'automata/xml.c',
  'circuits/aiger.c', 'circuits/bench.c', 'circuits/blif.c', 'circuits/blif_write.c',
  'circuits/blif_models.c', 'circuits/build.c', 'circuits/clauses.c',
  'circuits/cnf.c', 'circuits/formula.c', 'circuits/lines.c',
  'circuits/load.c', 'circuits/merge.c', 'circuits/netlist.c', 'circuits/order.c', 'circuits/pla.c')

cgraph = dependency('libcgraph', include_type: 'system')
client_deps += [cgraph, dependency('expat'), cc.find_library('bdd')]
if cc.compiles('#include <cgraph.h>\nvoid *f(void) { return agconcat(0, "", 0, 0); }',
               dependencies: cgraph, name: 'agconcat with a file name, as in newer Graphviz')
  client_deps += declare_dependency(compile_args: '-DSB_AGCONCAT_TAKES_NAME')
endif
