// Package lessons holds only tests: it plays every lesson in web/lessons, and checks what the lesson
// says against what happens. docs/lessons.md describes the lessons.
package lessons
