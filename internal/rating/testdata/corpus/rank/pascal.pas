type Ranks = array of longint;

function Puzzle(a: array of double): Ranks;
var i: longint; x: double;
begin
  setlength(Puzzle, length(a));
  for i := 0 to high(a) do
    for x in a do Puzzle[i] += ord(x < a[i])
end;

begin end.
