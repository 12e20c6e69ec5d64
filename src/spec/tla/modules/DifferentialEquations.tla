---- MODULE DifferentialEquations ----
\* It fails when it is evaluated.
Integrate(equation, from, to, initial) == "native"
====
