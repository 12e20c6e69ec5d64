\* check:
\* expect: property says=Settles
\* check: -DFixed=TRUE
\* expect: holds states=138
------------------------------ MODULE StaleCache ------------------------------
\* Readers fill a cache from a database, and a writer empties the cache after each
\* update. A slow reader can fill it afterwards with the old value, which then
\* stays for ever. With -DFixed=TRUE, a reader needs a ticket to fill the cache,
\* and the writer cancels all tickets.
EXTENDS Naturals
CONSTANTS Readers, Updates, Empty, Fixed

(* --algorithm StaleCache {
  variables database = 0, cache = Empty, tickets = {};

  fair process (Reader \in Readers)
    variable value = Empty;
  {
    Miss: while (TRUE) {
            await cache = Empty;
            tickets := tickets \cup {self};
    Load:   value := database;
    Fill:   if (~Fixed \/ self \in tickets) { cache := value };
            tickets := tickets \ {self};
            value := Empty;
          }
  }

  fair process (Writer = "writer") {
    Update: while (database < Updates) {
              database := database + 1;
    Evict:    cache := Empty;
              tickets := {};
            }
  }
} *)

Settles == <>[](cache = database)
===============================================================================
