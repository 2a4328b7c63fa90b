contract = executable('contract_test',
  'contract_test.c', 'spy.c', 'automaton_bounds.c', 'best_bounds.c', 'obdd_bounds.c',
  dependencies: support)
foreach kind : ['dfa', 'mealy', 'moore', 'obdd']
  test('contract_' + kind, contract, args: '*/' + kind + '/*', timeout: 1200)
endforeach
