page_files += files(
  'actions.js', 'index.html', 'projector.js', 'roster.js', 'student.js', 'teach.css', 'teach.js')
