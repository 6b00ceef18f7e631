"""The faces of cards. The table, the rulebook, the sheets and Tabletop Simulator all show these."""
