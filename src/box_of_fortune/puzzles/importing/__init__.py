"""Other people's lists. `reader` is the way in; it asks `tables`, `lists` and `documents` what the lines mean."""
