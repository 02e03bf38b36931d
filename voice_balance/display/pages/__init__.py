"""One module for each part of the site. Each has `ROUTES`, which `app` gathers."""
