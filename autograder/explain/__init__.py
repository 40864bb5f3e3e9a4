"""From verdicts to the one result record that every renderer reads."""
