{$mode objfpc}{$H+}
uses classes, fgl, Generics.Collections, sysutils;
var numbers: specialize TList<integer>; names: specialize TFPGMap<string, integer>; words: TStringList;
    a, b: integer; line: string;
begin
  readln(a, b);
  readln(line);
  numbers := specialize TList<integer>.Create;
  numbers.Add(1000000007);
  names := specialize TFPGMap<string, integer>.Create;
  names[line] := a + b;
  words := TStringList.Create;
  words.Add(line + ' 再见');
  try
    StrToInt(line)
  except
    on EConvertError do writeln(names[line], ' ', words[0], ' ', FormatFloat('0.00', pi), ' ', numbers[0])
  end
end.
