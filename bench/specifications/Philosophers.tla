---------------------------- MODULE Philosophers ----------------------------
\* Dining philosophers, free of deadlock because seat 0 reaches the other way first: 3^N states.
EXTENDS Naturals
CONSTANT N

Seats == 0..(N - 1)
First(p)  == IF p = 0 THEN 1 ELSE p
Second(p) == IF p = 0 THEN 0 ELSE (p + 1) % N

(* --algorithm Philosophers {
  variable fork = [f \in Seats |-> 0];

  process (Phil \in Seats) {
    TakeFirst:  while (TRUE) {
                  await fork[First(self)] = 0;
                  fork[First(self)] := 1;
    TakeSecond:   await fork[Second(self)] = 0;
                  fork[Second(self)] := 1;
    DropFirst:    fork[First(self)] := 0;
    DropSecond:   fork[Second(self)] := 0;
                }
  }
} *)
=============================================================================
