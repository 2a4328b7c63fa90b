page_files += files(
  'board.css', 'board.js', 'chart.js', 'format.js', 'grid.js', 'index.html', 'news.js',
  'signin.js', 'snapshot.html', 'snapshot.js', 'standings.js', 'team.js', 'view.js')
page_files += configure_file(
  input: '/usr/share/javascript/chart.js/chart.min.js', output: 'chart.min.js', copy: true)
