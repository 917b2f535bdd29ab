uses math;

function Puzzle(a: array of longint): longint;
var run, x: longint;
begin
  Puzzle := 0;
  run := 0;
  for x in a do begin
    run := max(run + x, 0);
    Puzzle := max(Puzzle, run)
  end
end;

begin end.
