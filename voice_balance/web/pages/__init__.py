"""The pages that only the computer's own site has. Each part has `ROUTES`, which `app` gathers."""
