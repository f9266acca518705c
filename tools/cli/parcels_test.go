package cli_test

import "github.com/coursecheck/coursecheck/tools/internal/class/classtest"

func init() { course = append(course, classtest.Parcels()) }
