page_files += files('handout.css', 'handout.js', 'index.html')
