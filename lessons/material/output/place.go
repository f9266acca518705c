package output

// Row tells the lines of one form of a cell's outputs apart, even where they have the same text.
func (v *Value) Row() int { return v.row }

// IsSetting reports whether the value is an argument in a repr, such as the 10 of SVC(C=10).
func (v *Value) IsSetting() bool { return v.keyword != "" }

// IsOptional reports whether only some versions of a library print the value.
func (v *Value) IsOptional() bool { return v.optional }
