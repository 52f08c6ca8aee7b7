package validate

import (
	"permlens/analysis/jsondoc"
	"permlens/schema"
)

// Choose picks, from a shape with options, the one that a node is meant to have.
// For an object whose tag names no option, that is a shape which demands a right tag.
func Choose(shape *schema.Shape, node *jsondoc.Node) *schema.Shape {
	var tag *schema.Key
	for _, option := range shape.Options {
		if !Fits(option, node) {
			continue
		}
		if len(option.Keys) == 0 || !option.Keys[0].Required || len(option.Keys[0].Shape.Enum) != 1 {
			return option
		}
		first := option.Keys[0]
		if node.Get(first.Name).Str() == first.Shape.Enum[0] {
			return option
		}
		if tag == nil {
			tag = &schema.Key{Name: first.Name, Doc: first.Doc, Required: true, Shape: &schema.Shape{Type: schema.String}}
		}
		tag.Shape.Enum = append(tag.Shape.Enum, first.Shape.Enum[0])
	}
	if tag != nil {
		return &schema.Shape{Type: schema.Object, Keys: []schema.Key{*tag}}
	}
	return shape
}

// isDiscriminator recognizes the shape that Choose makes for a wrong tag.
func isDiscriminator(shape *schema.Shape) bool {
	return len(shape.Keys) == 1 && shape.Keys[0].Required && len(shape.Keys[0].Shape.Enum) > 1
}

// At returns the shape that a node's place calls for, and its key if it has a known one.
func At(root *schema.Shape, node *jsondoc.Node) (*schema.Shape, *schema.Key) {
	if node.Parent == nil {
		return root, nil
	}
	outer, _ := At(root, node.Parent)
	if outer == nil {
		return nil, nil
	}
	outer = Choose(outer, node.Parent)
	if key := outer.Key(node.Name()); key != nil {
		return key.Shape, key
	}
	return outer.Items, nil
}
