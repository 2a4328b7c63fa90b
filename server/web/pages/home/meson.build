page_files += files('home.css', 'home.js', 'index.html')
