function Puzzle(a: array of longint): longint;
var p: int64; x: longint;
begin
  for Puzzle := 100 downto 1 do begin
    p := 1;
    for x in a do p *= x;
    for x in a do p := p div Puzzle;
    if p > 0 then exit
  end
end;

begin end.
