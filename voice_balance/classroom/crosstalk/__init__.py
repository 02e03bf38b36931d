"""Taking the other tables out of what one table hears."""
