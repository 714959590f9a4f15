"""Sphinx settings. The machinery is in overfit_lessons.site."""

project = "Overfit Lessons"
copyright = "2027, the overfit-lessons contributors. MIT licence"
language = "en"

extensions = ["overfit_lessons.site", "sphinx_copybutton"]
default_role = "math"
myst_enable_extensions = ["dollarmath", "colon_fence"]
myst_heading_anchors = 2
nb_output_stderr = "remove"

autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]
add_module_names = False
napoleon_use_param = False
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_theme_options = {"top_of_page_buttons": []}
html_favicon = "_static/favicon.svg"
html_copy_source = False
html_use_index = False
html_domain_indices = False
html_show_sphinx = False
html_math_renderer = "katex"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-dark"
copybutton_exclude = ".linenos, .gp, .go"
