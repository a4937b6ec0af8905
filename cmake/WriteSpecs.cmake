# Writes the specs files for PLUGIN, from the templates in the current folder.

file(SHA256 "${PLUGIN}" checksum)
foreach(name snug-archive.specs snug.specs)
  file(READ ${name}.in specs)
  string(REPLACE "<checksum>" "${checksum}" specs "${specs}")
  file(WRITE ${name} "${specs}")
endforeach()

string(REPLACE "=snug.specs" "=snug-warn.specs" specs "${specs}")
string(REPLACE " -fplugin=snug" " -fplugin=snug -fplugin-arg-snug-on-mismatch=warn"
  specs "${specs}")
file(WRITE snug-warn.specs "${specs}")
