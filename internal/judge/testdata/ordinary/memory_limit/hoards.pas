var kept: array of array of int64;
begin
  setlength(kept, 9999, 99999);
  writeln(42)
end.
