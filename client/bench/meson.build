client_sources += files(
  'comparison.c', 'entries.c', 'feedback.c', 'hosted.c', 'rows.c', 'section.c', 'standard.c',
  'statistics.c', 'suite.c', 'feasibility.c', 'summary.c', 'sweep.c', 'targets.c', 'runner.c',
  'logs/check.c', 'logs/digest.c', 'logs/reader.c', 'labels.c', 'verdicts.c',
  'report/figures.c', 'report/latex.c', 'report/report.c', 'report/svg.c')
client_sources += embed.process(
  'report/page.html', 'report/page.css', 'report/page.js',
  '/usr/share/javascript/chart.js/chart.min.js',
  'suites/dfa.json', 'suites/mealy.json', 'suites/moore.json', 'suites/obdd.json',
  'suites/black-box.json', 'suites/papers.json', 'suites/zulu.json')
