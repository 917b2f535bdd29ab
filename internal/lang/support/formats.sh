# Gives the compiler a copy of $SOURCES in which printf and scanf have %lld for Windows' %I64d.
# glibc takes that for an int in a field of 64 columns, and says nothing.
cp -R . /tmp/program
cd /tmp/program
chmod -R u+w .
sed -Ei '/printf|scanf/ { :again; s/([^%](%%)*%[-0-9]*)I64([diouxX])/\1ll\3/; t again }' $SOURCES
