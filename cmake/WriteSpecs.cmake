# Writes snug.specs and snug-warn.specs for PLUGIN, from snug.specs.in in the current folder.

file(SHA256 "${PLUGIN}" checksum)
file(READ snug.specs.in specs)
string(REPLACE "<checksum>" "${checksum}" specs "${specs}")
file(WRITE snug.specs "${specs}")

string(REPLACE "=snug.specs" "=snug-warn.specs" specs "${specs}")
string(REPLACE " -fplugin=snug" " -fplugin=snug -fplugin-arg-snug-on-mismatch=warn"
  specs "${specs}")
file(WRITE snug-warn.specs "${specs}")
