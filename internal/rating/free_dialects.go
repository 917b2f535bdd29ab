package rating

const (
	cPrimitives = "void char short int long float double signed unsigned _Bool __int128 auto "
	cModifiers  = "const static extern inline register volatile struct union enum typedef "
	cKeywords   = "if else for while do switch case default break continue return goto "
	cLibrary    = "bool size_t ssize_t ptrdiff_t FILE int8_t int16_t int32_t int64_t " +
		"uint8_t uint16_t uint32_t uint64_t __int128_t __uint128_t "
	objectKeywords = cKeywords + "new this throw try catch true false "
)

var cDialect = dialect{
	primitives: setOf(cPrimitives),
	modifiers:  setOf(cModifiers + "restrict"),
	keywords:   setOf(cKeywords + "sizeof"),
	introduce:  setOf("struct union enum"),
	library:    setOf(cLibrary),
	main:       "main",
	pointers:   true,
}

var cppDialect = dialect{
	primitives: setOf(cPrimitives + "bool wchar_t char8_t char16_t char32_t"),
	modifiers: setOf(cModifiers + "class namespace using template typename public private protected " +
		"virtual friend explicit mutable constexpr consteval constinit noexcept thread_local " +
		"static_cast reinterpret_cast const_cast"),
	keywords: setOf(objectKeywords + "sizeof delete operator nullptr and or not xor bitand bitor compl " +
		"and_eq or_eq xor_eq not_eq co_await co_yield co_return requires"),
	introduce: setOf("struct union enum class typename namespace"),
	library: setOf(cLibrary + "string string_view vector array deque list queue stack priority_queue " +
		"set multiset map multimap unordered_set unordered_map pair tuple bitset function optional " +
		"complex span unique_ptr shared_ptr istream ostream stringstream"),
	main:     "main",
	pointers: true,
}

const javaClasses = "Object String Integer Long Double Float Short Byte Character Boolean BigInteger BigDecimal " +
	"List Set Map Comparator Stream IntStream LongStream DoubleStream Optional "

var javaDialect = dialect{
	primitives: setOf("void boolean byte char short int long float double"),
	modifiers: setOf("public private protected static final abstract native strictfp synchronized transient " +
		"volatile class interface enum extends implements throws import package"),
	keywords:   setOf(objectKeywords + "finally instanceof null super assert"),
	contextual: setOf("yield"),
	introduce:  setOf("class interface enum record"),
	library: setOf(javaClasses + "StringBuilder ArrayList LinkedList ArrayDeque Deque Queue " +
		"PriorityQueue HashMap HashSet TreeMap TreeSet"),
	qualifiers: setOf(javaClasses + "java util lang io math stream System Math Arrays Collections Collectors Objects"),
	main:       "main",
}

var csharpDialect = dialect{
	primitives: setOf("void bool byte sbyte char short ushort int uint long ulong float double decimal string object"),
	modifiers: setOf("public private protected internal static readonly const sealed abstract virtual override " +
		"extern unsafe volatile class struct interface enum namespace using delegate ref out params implicit explicit"),
	keywords: setOf(objectKeywords + "foreach in is as finally null base typeof sizeof checked unchecked lock " +
		"operator stackalloc ascending descending"),
	contextual: setOf("yield await when from where select let orderby group by into join on equals and or not with"),
	introduce:  setOf("class struct interface enum namespace"),
	library: setOf("String Int32 Int64 BigInteger StringBuilder List Dictionary HashSet SortedSet " +
		"SortedDictionary Queue Stack LinkedList Tuple KeyValuePair Func Action IEnumerable IList"),
	qualifiers: setOf("System Collections Generic Linq Text Numerics Math Console Array Enumerable Convert " +
		"String Char Int32 Int64 Double BigInteger Tuple Regex"),
	main: "Main",
}

func freeC(p *program)    { freeWithMacros(p, cDialect) }
func freeCPP(p *program)  { freeWithMacros(p, cppDialect) }
func freeJava(p *program) { javaDialect.markFree(p, set{}) }

func freeCSharp(p *program) {
	csharpDialect.markFree(p, set{})
	p.freeLoopWords("in")
}
