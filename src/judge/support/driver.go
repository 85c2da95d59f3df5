
// Follows a pasted function. Each call is the number of its arguments, then each one's depth, text
// mark and value.
var zermeloInput = zermeloBufio.NewReader(zermeloOs.Stdin)

func zermeloNext() (number int64) {
	word, _ := zermeloInput.ReadByte()
	for word == ' ' || word == '\n' {
		word, _ = zermeloInput.ReadByte()
	}
	if word == '-' {
		return -zermeloNext()
	}
	if word == 0 {
		return -1
	}
	for ; word >= '0'; word, _ = zermeloInput.ReadByte() {
		number = 10*number + int64(word-'0')
	}
	return number
}

func zermeloRead(kind zermeloReflect.Type) zermeloReflect.Value {
	if kind.Kind() == zermeloReflect.String {
		return zermeloRead(zermeloReflect.TypeOf([]rune{})).Convert(kind)
	}
	number := zermeloNext()
	if kind.Kind() != zermeloReflect.Slice {
		return zermeloReflect.ValueOf(number).Convert(kind)
	}
	list := zermeloReflect.MakeSlice(kind, int(number), int(number))
	for i := 0; i < int(number); i++ {
		list.Index(i).Set(zermeloRead(kind.Elem()))
	}
	return list
}

func zermeloShow(answers *zermeloBufio.Writer, result zermeloReflect.Value) {
	if result.Kind() != zermeloReflect.Slice {
		zermeloFmt.Fprint(answers, result.Interface())
		return
	}
	for i := 0; i < result.Len(); i++ {
		if i > 0 {
			answers.WriteByte(' ')
		}
		zermeloShow(answers, result.Index(i))
	}
}

func main() {
	answers := zermeloBufio.NewWriter(zermeloOs.Stdout)
	zermeloOs.Stdout = zermeloOs.Stderr // what the solution prints is no part of its answer
	entry := zermeloReflect.ValueOf({method})
	for count := zermeloNext(); count >= 0; count = zermeloNext() {
		arguments := make([]zermeloReflect.Value, count)
		for i := range arguments {
			zermeloNext()
			zermeloNext()
			arguments[i] = zermeloRead(entry.Type().In(i))
		}
		zermeloShow(answers, entry.Call(arguments)[0])
		answers.WriteByte('\n')
		answers.Flush()
	}
}
