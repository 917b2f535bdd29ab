package rating

var (
	csharpSigns = signsOf("enum catch class struct record new",
		"Reflection StackTrace StackFrame TargetSite CallerMemberName CallerFilePath CallerArgumentExpression "+
			"CallerMemberNameAttribute CallerFilePathAttribute GetMethods GetFields GetProperties GetMembers "+
			"GetNestedTypes GetCurrentMethod AppDomain",
		"CodeDom CSharpCodeProvider DynamicMethod DllImport ProcessStartInfo")
	csharpOpeners = setOf("ReadAllText ReadAllBytes ReadAllLines ReadLines OpenRead OpenText FileStream")
)

func exposeCSharp(p *program) exposure {
	f := p.files()
	return p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, "GetType", "("), p.spells(i, "typeof", "("):
			return exposedIf(!p.comparesOnly(i, p.next(i+1)), readsText)
		case p.spells(i, "nameof", "("): // usual in an exception, and only good for one name
			return exposedIf(!p.is(t.parent-2, "new") || !p.is(t.parent-3, "throw"), readsText)
		case p.spells(i, ".", "Method", "."):
			return readsText
		case p.spells(i, "Process", ".", "Start"), p.spells(i, "Assembly", ".", "Load"):
			return runsText
		case t.text == "new": // an anonymous type prints its members' names
			return exposedIf(p.is(i+1, "{"), leaksNames)
		case t.text == "class":
			return exposedIf(!p.is(i+1, "Program"), leaksNames)
		case t.text == "Reflection": // editors add the import unasked
			return exposedIf(!t.free, readsText)
		case csharpOpeners[t.text] && (p.is(i-2, "File") || p.is(i-1, "new")):
			return f.opens(i)
		case t.text == "StreamReader" && p.isQuoted(i+2):
			return f.opens(i)
		}
		return csharpSigns[t.text]
	})
}
