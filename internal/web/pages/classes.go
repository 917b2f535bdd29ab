package pages

import (
	"quarry/internal/site/access"
)

func classPath(slug string) string { return "/classes/" + slug }

// visitClass returns the class that the path names, and gives the page its bar.
func (s *Server) visitClass(v *visit) (access.Class, error) {
	class, err := s.site.Classes.Get(v.ctx, v.actor, v.slug())
	if err != nil {
		return access.Class{}, err
	}
	v.class = &class
	return class, nil
}
