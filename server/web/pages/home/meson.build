page_files += files('contest.js', 'home.css', 'home.js', 'index.html', 'rules.js', 'signup.js')
