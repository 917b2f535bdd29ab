uses sysutils;

function Puzzle(r1, c1, r2, c2: longint; g: array of string): string;
var q: array of array of longint; r, c, d: longint;
begin
  q := [[r1, c1, 0]];
  while q <> nil do begin
    r := q[0, 0]; c := q[0, 1]; d := q[0, 2];
    delete(q, 0, 1);
    if (r = r2) and (c = c2) then exit(inttostr(d));
    if (r in [0..high(g)]) and (copy(g[r], c + 1, 1) = '.') then begin
      g[r, c + 1] := '#';
      inc(d);
      insert([[r + 1, c, d], [r - 1, c, d], [r, c + 1, d], [r, c - 1, d]], q, 999)
    end
  end;
  exit('No path found!')
end;

begin end.
