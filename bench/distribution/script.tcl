# Counts words, evaluates an expression tree, and finds shortest paths.
proc words {count} {
  set syllables {re gis ter al lo ca tor live range}
  for {set i 1} {$i <= $count} {incr i} {
    lappend words [lindex $syllables [expr {$i * 7 % 9}]][lindex $syllables [expr {$i * $i % 8}]]
  }
  return $words
}

proc frequencies {text} {
  set counts {}
  foreach word [split $text " "] {
    set word [string toupper [string map {a e lo ol} $word]]
    dict set counts $word [expr {[dict exists $counts $word] ? [dict get $counts $word] + 1 : 1}]
  }
  lmap word [lsort [dict keys $counts]] {format "%s=%d" $word [dict get $counts $word]}
}

proc tree {depth} {
  if {$depth == 0} {return [list number 3]}
  list [lindex {add multiply subtract} [expr {$depth % 3}]] \
    [tree [expr {$depth - 1}]] [tree [expr {$depth / 2}]]
}

proc evaluate {node} {
  lassign $node kind left right
  switch -- $kind {
    number {return $left}
    add {expr {[evaluate $left] + [evaluate $right]}}
    subtract {expr {[evaluate $left] - 2 * [evaluate $right]}}
    default {expr {[evaluate $left] * [evaluate $right] % 1009}}
  }
}

proc distances {size name} {
  upvar $name distance
  set distance(0) 0
  set queue 0
  while {[llength $queue]} {
    set queue [lassign $queue node]
    foreach next [list [expr {($node * 3 + 1) % $size}] [expr {($node + 7) % $size}]] {
      if {![info exists distance($next)]} {
        set distance($next) [expr {$distance($node) + 1}]
        lappend queue $next
      }
    }
  }
}

distances 80 found
list [frequencies [join [words 100]]] [evaluate [tree 10]] [lsort -integer [dict values $found]]
