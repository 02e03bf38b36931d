"""What each pupil and class has achieved, on screen, on paper and in spreadsheets."""
