"""What every game provides, and the referee that holds deals and moves to its rules."""
