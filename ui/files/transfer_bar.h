// Shows how a box's transfers are going, and how they went.
#pragma once

class QWidget;

namespace vitrine::ui {

class FileTransfers;

// It is hidden while there is nothing to say. Its text is named "transferText".
QWidget *transferBar(FileTransfers &transfers, QWidget *parent);

} // namespace vitrine::ui
