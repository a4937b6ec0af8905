# Chooses which depots to open, and which of them serves each shop.
set DEPOTS := 1..4;
set SHOPS := 1..9;
param rent {d in DEPOTS} := 40 + d * 17 mod 23;
param room {d in DEPOTS} := 30 + d * 7 mod 11;
param demand {s in SHOPS} := 4 + s * s * 5 mod 9;
param cost {d in DEPOTS, s in SHOPS} := 3 + (d * 31 + s * 17 + d * s * 7) mod 29;

var open {DEPOTS} binary;
var serves {DEPOTS, SHOPS} binary;

minimize total: sum {d in DEPOTS} (rent[d] * open[d] + sum {s in SHOPS} cost[d, s] * serves[d, s]);
s.t. served {s in SHOPS}: sum {d in DEPOTS} serves[d, s] = 1;
s.t. fits {d in DEPOTS}: sum {s in SHOPS} demand[s] * serves[d, s] <= room[d] * open[d];
end;
